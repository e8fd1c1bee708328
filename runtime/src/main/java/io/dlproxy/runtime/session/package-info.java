/** The state of one connection: its catalog, and its caches of table definitions and plans. */
@NullMarked
package io.dlproxy.runtime.session;

import org.jspecify.annotations.NullMarked;
