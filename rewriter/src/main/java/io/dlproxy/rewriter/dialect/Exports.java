package io.dlproxy.rewriter.dialect;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How an engine stores a plan under a name. Each statement creates or replaces, and leaves its {@link Slot#mark} where
 * {@link #existing} finds it. Queries come in parentheses.
 */
public interface Exports {
    /** The variables in which a procedure keeps when it started, in UTC, and its error's message and code. */
    String STARTED = "dlproxy_started";

    String MESSAGE = "dlproxy_message";
    String STATE = "dlproxy_state";

    /** A name with its schema, in quotes, and a line of plain letters and digits to keep with it. */
    record Slot(String name, String mark) {}

    /**
     * A function's parameter. One that is {@code optional} is NULL by default.
     *
     * @param ofText for a moment: given the SQL of a text, which may have an offset, the SQL of the parameter's value
     */
    record FunctionParameter(
            String name,
            ColumnType type,
            boolean optional,
            @Nullable UnaryOperator<String> ofText) {}

    /** A query for the name of everything in the schema {@code dlproxy}, and a text that holds its mark if it has one. */
    String existing();

    /** How a routine's body reads its parameter of that name and position, from 1. */
    String variable(String name, int position);

    /** How it reads a variable of its own. */
    default String local(String name) {
        return name;
    }

    /** The name of the parameter for a key's part, from 0. */
    static String keyPart(int index) {
        return "key_" + (index + 1);
    }

    /** The type of that parameter, which must cut no value short. */
    default ColumnType keyPartType(ColumnType column) {
        return column;
    }

    /** With {@code asReader}, the view reads its tables with its reader's rights, so that their row security applies. */
    List<String> view(Slot slot, String query, boolean asReader);

    /** The type of a parameter for a moment in this clock. */
    default ColumnType momentType(Scalars scalars, Clock clock) {
        return scalars.types().widest(ColumnType.Kind.TIMESTAMP, 0);
    }

    List<String> function(Slot slot, List<FunctionParameter> parameters, List<Column> columns, String query);

    /** Empty on an engine without stored procedures. The parameters for a key come first. */
    List<String> procedure(Slot slot, List<ColumnType> key, Signature signature, Script script, StepPrinter printer);

    /** A query that gives a row if no view can read as its reader. */
    default Optional<String> lacksViewsAsReader() {
        return Optional.empty();
    }

    /** The statements that a script starts with, for clients whose session settings differ from a JDBC driver's. */
    default List<String> preamble() {
        return List.of();
    }

    /** What ends a statement in a script. */
    default String terminator() {
        return ";";
    }
}
