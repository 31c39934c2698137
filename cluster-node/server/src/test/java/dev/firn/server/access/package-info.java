/** Tests of logins and privileges, through the driver. */
@NullMarked
package dev.firn.server.access;

import org.jspecify.annotations.NullMarked;
