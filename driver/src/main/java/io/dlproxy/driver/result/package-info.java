/** Results whose rows the driver makes itself. */
@NullMarked
package io.dlproxy.driver.result;

import org.jspecify.annotations.NullMarked;
