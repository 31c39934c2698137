/** The catalog as tools read it: the views of INFORMATION_SCHEMA, and GET_DDL. */
@NullMarked
package dev.firn.services.information;

import org.jspecify.annotations.NullMarked;
