/** The statements on users, roles and grants. */
@NullMarked
package dev.firn.services.grant;

import org.jspecify.annotations.NullMarked;
