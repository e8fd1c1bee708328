/** The command line. */
@NullMarked
package io.dlproxy.cli;

import org.jspecify.annotations.NullMarked;
