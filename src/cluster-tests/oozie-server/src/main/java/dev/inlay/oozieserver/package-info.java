/** Oozie for the cluster tests. */
package dev.inlay.oozieserver;
