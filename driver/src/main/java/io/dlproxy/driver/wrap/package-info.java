/** The JDBC wrappers. Only their interceptions are written here; the build generates all plain delegation. */
@NullMarked
package io.dlproxy.driver.wrap;

import org.jspecify.annotations.NullMarked;
