/** What the readers and writers of text have in common. */
@NullMarked
package dev.inlay.text;

import org.jspecify.annotations.NullMarked;
