/** A small warehouse, and a walk through the patterns on it. */
@NullMarked
package io.dlproxy.cli.demo;

import org.jspecify.annotations.NullMarked;
