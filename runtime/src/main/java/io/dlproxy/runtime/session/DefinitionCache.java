package io.dlproxy.runtime.session;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.runtime.support.JdbcMetadata;
import io.dlproxy.runtime.support.Reflective;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads each definition once, and keeps it with a fingerprint. That is taken first, so that a change between the two
 * readings shows as one.
 */
final class DefinitionCache {
    private record Question(Method method, List<@Nullable Object> arguments) {}

    private record Answer(@Nullable Object value, Fingerprint fingerprint) {}

    private final Dialect dialect;
    private final Connection connection;
    private final Definitions definitions;
    private final Map<Question, Answer> answers = new HashMap<>();
    private @Nullable Fingerprint searchPath;

    DefinitionCache(Dialect dialect, Connection connection) {
        this.dialect = dialect;
        this.connection = connection;
        this.definitions = JdbcMetadata.definitions(dialect, connection);
    }

    /** The definitions, which report the fingerprint of each answer that they give. */
    Definitions reportingTo(Consumer<Fingerprint> used) {
        return Reflective.proxy(Definitions.class, (proxy, method, arguments) -> {
            Question question = new Question(method, arguments == null ? List.of() : Arrays.asList(arguments));
            Answer answer = answers.get(question);
            if (answer == null) {
                answer = ask(method, arguments);
                answers.put(question, answer);
            }
            used.accept(answer.fingerprint);
            return answer.value;
        });
    }

    private Answer ask(Method method, @Nullable Object[] arguments) throws Throwable {
        if (method.getName().equals("table")) {
            return table((TableName) requireNonNull(arguments[0]));
        }
        // Without a schema, it is asked only of a pattern's own name, which no table can take over.
        Fingerprint fingerprint =
                method.getName().equals("exists") && arguments[0] instanceof TableName name && name.schema() != null
                        ? fingerprint(folded(name))
                        : searchPath();
        return new Answer(Reflective.call(definitions, method, arguments), fingerprint);
    }

    /** A probe needs the name as the database spells it, which is mostly the one that we guess. */
    private Answer table(TableName name) throws SQLException {
        Fingerprint fingerprint = name.database() == null ? fingerprint(folded(name)) : searchPath();
        Optional<Table> table = definitions.table(name);
        Optional<TableName> spelled = table.map(found -> Binder.spelled(name, found.name()));
        return spelled.isEmpty() || fingerprint.names().contains(spelled.get())
                ? new Answer(table, fingerprint)
                : reread(name, fingerprint(spelled.get()));
    }

    private Answer reread(TableName name, Fingerprint fingerprint) throws SQLException {
        return new Answer(definitions.table(name), fingerprint);
    }

    private TableName folded(TableName name) {
        String schema = name.schema();
        return new TableName(null, schema == null ? null : dialect.fold(schema), dialect.fold(name.name()));
    }

    private Fingerprint fingerprint(TableName name) throws SQLException {
        return Fingerprint.take(dialect, connection, List.of(name));
    }

    private Fingerprint searchPath() throws SQLException {
        if (searchPath == null) {
            searchPath = Fingerprint.take(dialect, connection, List.of());
        }
        return searchPath;
    }
}
