/** The catalog's model: what the user declares and the database cannot know. */
@NullMarked
package io.dlproxy.catalog;

import org.jspecify.annotations.NullMarked;
