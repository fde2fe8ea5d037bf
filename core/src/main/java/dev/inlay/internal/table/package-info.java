/** Tables in folders: how to recognise one, list its files and commit to it. */
@NullMarked
package dev.inlay.internal.table;

import org.jspecify.annotations.NullMarked;
