/** Finds the stages, files and formats that statements name. */
@NullMarked
package dev.firn.services.files;

import org.jspecify.annotations.NullMarked;
