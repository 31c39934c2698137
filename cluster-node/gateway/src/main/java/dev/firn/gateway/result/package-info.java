/** Result rows as the drivers read them: Arrow or JSON, cut into chunks. */
@NullMarked
package dev.firn.gateway.result;

import org.jspecify.annotations.NullMarked;
