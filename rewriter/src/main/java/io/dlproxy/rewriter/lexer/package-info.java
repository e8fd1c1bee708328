/** Splits SQL into tokens by an engine's lexical rules. */
@NullMarked
package io.dlproxy.rewriter.lexer;

import org.jspecify.annotations.NullMarked;
