/** Reading from FTP servers. */
@NullMarked
package dev.inlay.internal.fs.ftp;

import org.jspecify.annotations.NullMarked;
