package io.dlproxy.rewriter.pattern;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.signature.Parameter;
import io.dlproxy.rewriter.signature.Signature;
import java.sql.SQLException;

/** A virtual object. Its definition is all that help, browsing, export and check know of it. */
public interface Pattern {
    Signature signature();

    /** Whether the object's entry in the catalog has the parts for it. */
    boolean appliesTo(DataObject object);

    /** Whether that entry also has the parts for its optional arguments. */
    default boolean takesArgumentsFor(DataObject object) {
        return true;
    }

    OutputSchema columns(Dialect dialect, Binder binder, DataObject object) throws SQLException;

    /** The plain plan, whose fields are the {@link #columns} by position. */
    Rel plan(PatternCall call) throws SQLException;

    /** Whether it compares all of the source's columns, and so would miss the changes in one that is added later. */
    default boolean comparesColumns() {
        return false;
    }

    default String name() {
        return signature().name();
    }

    /** Whether it can do without arguments, and so is also a view. */
    default boolean isView() {
        return signature().takes(0);
    }

    default String viewPrefix() {
        return Names.fold(name()) + "_";
    }

    default String usage() {
        StringBuilder usage = new StringBuilder(name() + "(object");
        for (Parameter parameter : signature().parameters()) {
            String value = parameter.type() == Parameter.Type.INTERVAL
                    ? "'hour' | 'day' | 'week' | 'month'"
                    : parameter.name();
            usage.append(parameter.required() ? ", " + value : " [, " + value + "]");
        }
        return usage + ")";
    }
}
