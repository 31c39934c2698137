/** What a session remembers between statements. */
@NullMarked
package dev.firn.services.session;

import org.jspecify.annotations.NullMarked;
