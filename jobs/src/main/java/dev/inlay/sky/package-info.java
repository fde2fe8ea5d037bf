/** HATS catalogs: tables that are partitioned by position on the sky. */
@NullMarked
package dev.inlay.sky;

import org.jspecify.annotations.NullMarked;
