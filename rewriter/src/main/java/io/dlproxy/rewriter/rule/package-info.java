/** The rules that Calcite's planner applies to a plain plan. */
@NullMarked
package io.dlproxy.rewriter.rule;

import org.jspecify.annotations.NullMarked;
