/** Reading from FTP servers. */
@NullMarked
package dev.inlay.input.internal.ftp;

import org.jspecify.annotations.NullMarked;
