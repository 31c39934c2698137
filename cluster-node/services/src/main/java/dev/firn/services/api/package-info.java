/** What the gateway calls: logins, sessions, statements, results and stage uploads. */
@NullMarked
package dev.firn.services.api;

import org.jspecify.annotations.NullMarked;
