/** Drafts a catalog for a warehouse that exists, from its database or from its metadata. */
@NullMarked
package io.dlproxy.cli.adopt;

import org.jspecify.annotations.NullMarked;
