/** What applications name: the {@link io.dlproxy.Driver} and the {@link io.dlproxy.DataSource}. */
@NullMarked
package io.dlproxy;

import org.jspecify.annotations.NullMarked;
