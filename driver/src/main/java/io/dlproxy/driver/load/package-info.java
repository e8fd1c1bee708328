/** Runs a procedure's steps. */
@NullMarked
package io.dlproxy.driver.load;

import org.jspecify.annotations.NullMarked;
