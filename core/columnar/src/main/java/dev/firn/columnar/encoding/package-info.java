/** One column of one block: the light form that scans read as it is, and the packed form that is stored. */
@NullMarked
package dev.firn.columnar.encoding;

import org.jspecify.annotations.NullMarked;
