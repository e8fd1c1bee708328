/** Benchmarks. Every contender runs on the same tables in the same run, and must give the same rows. */
@NullMarked
package io.dlproxy.bench;

import org.jspecify.annotations.NullMarked;
