/** Runs during the build, and is not shipped. */
@NullMarked
package io.dlproxy.build;

import org.jspecify.annotations.NullMarked;
