package io.dlproxy.rewriter.load;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.OwnTables;
import io.dlproxy.rewriter.dialect.Types;
import io.dlproxy.rewriter.plan.JournalTable;
import io.dlproxy.rewriter.print.Syntax;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Setup;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** dlproxy's own tables in one database: which exist, what the login may do with them, and the statements that they still need. */
final class OwnSchema {
    /** A release refuses tables of a later format. */
    static final int FORMAT = 1;

    private static final String FORMAT_TABLE = "format_version";
    static final String LOG_TABLE = "load_log";

    private final Dialect dialect;
    private final OwnTables engine;
    private final Definitions definitions;
    private final @Nullable String database;
    private final boolean stored;
    private final Set<String> facts;
    private final List<String> setup = new ArrayList<>();

    /** The schema in that database, with what it keeps for {@code subject}. */
    OwnSchema(LoadContext context, @Nullable String database, TableName subject) throws SQLException {
        this.dialect = context.dialect();
        this.engine = dialect.ownTables();
        this.definitions = context.binder().definitions();
        this.database = database;
        this.stored = context.stored();
        this.facts = new TreeSet<>(definitions.texts(
                engine.facts(database, List.of(FORMAT_TABLE, LOG_TABLE, "%" + JournalTable.tag(subject) + "%"))));
    }

    TableName name(String table) {
        return new TableName(database, Signature.SCHEMA, table);
    }

    TableName log() {
        return name(LOG_TABLE);
    }

    TableName sequence() {
        return name("load_id");
    }

    Table format() {
        return new Table(name(FORMAT_TABLE), List.of(ScriptBuilder.intColumn("version")), List.of());
    }

    /** Whether there is a log, or will be. An export creates it along with its procedures. */
    boolean isAvailable() {
        return exists(LOG_TABLE) || mayCreate();
    }

    boolean hasLog() {
        return exists(LOG_TABLE);
    }

    private boolean exists(String table) {
        return facts.contains(OwnTables.EXISTS + " " + table);
    }

    /** The names of the existing tables that start so. */
    List<String> startingWith(String prefix) {
        return facts.stream()
                .filter(fact -> fact.startsWith(OwnTables.EXISTS + " " + prefix))
                .map(fact -> fact.substring(OwnTables.EXISTS.length() + 1))
                .toList();
    }

    Optional<Table> definition(String table) throws SQLException {
        return exists(table) ? definitions.table(name(table)) : Optional.empty();
    }

    /** Has the log created, with its sequence and the format's version, or else checks that the login may write it. */
    void requireLog(Table log) {
        if (!exists(LOG_TABLE) || !exists(FORMAT_TABLE)) {
            String format = format().name().format(dialect.syntax()::quote);
            define(log.name(), List.of(dialect.ddl().createSchema(database, Signature.SCHEMA)));
            setup.addAll(engine.createSequence(sequence()));
            create(format());
            setup.add("INSERT INTO %1$s (version) SELECT %2$d WHERE NOT EXISTS (SELECT 1 FROM %1$s)"
                    .formatted(format, FORMAT));
            create(log);
        }
        requireRights(FORMAT_TABLE, List.of("SELECT"));
        requireRights(LOG_TABLE, List.of("SELECT", "INSERT"));
    }

    /** Has the table created, or altered until its columns hold the wanted ones' values. */
    void require(Table wanted) throws SQLException {
        requireRights(wanted.name().name(), OwnTables.RIGHTS);
        Table found = definition(wanted.name().name()).orElse(null);
        if (found == null) {
            create(wanted);
            return;
        }
        List<String> changes = new ArrayList<>();
        for (Column column : wanted.columns()) {
            Column old = found.column(column.name()).orElse(null);
            if (old == null) {
                changes.addAll(dialect.ddl().addColumn(found.name(), column));
            } else if (holds(column.type(), old.type()) && !fits(old.type(), column.type())) {
                changes.addAll(dialect.ddl().alterColumns(definitions, found, Map.of(old, column)));
            } else if (!fits(old.type(), column.type())) {
                // The user's table was made anew with other types, so what was kept of the old one means nothing.
                define(wanted.name(), List.of("DROP TABLE " + found.name().format(dialect.syntax()::quote)));
                create(wanted);
                return;
            }
        }
        if (!changes.isEmpty()) {
            define(wanted.name(), changes);
        }
    }

    /** Whether a column of one type keeps and compares values as one of the wanted type would. */
    private boolean fits(ColumnType type, ColumnType wanted) {
        return type.kind() == wanted.kind()
                && holds(type, wanted)
                && (type.kind() != ColumnType.Kind.TEXT || type.name().equals(wanted.name()))
                && (wanted.collation() == null || wanted.collation().equals(type.collation()));
    }

    private boolean holds(ColumnType wide, ColumnType narrow) {
        Types types = dialect.scalars().types();
        return wide.declaration().equalsIgnoreCase(narrow.declaration())
                || switch (wide.kind()) {
                    case TEXT -> wide.size() >= narrow.textLength() || narrow.kind() != ColumnType.Kind.TEXT;
                    case BINARY -> narrow.kind() == ColumnType.Kind.BINARY && wide.size() >= narrow.size();
                    default -> wide.isRelated(narrow) && types.holds(wide, narrow);
                };
    }

    void requireRights(String table, List<String> rights) {
        List<String> lacking = rights.stream()
                .filter(right -> !facts.contains(right + " " + table))
                .toList();
        if (exists(table) && !lacking.isEmpty() && !stored) {
            throw new DlproxyException(
                    ErrorCode.OWN_TABLES_UNAVAILABLE,
                    "this login lacks " + String.join(" and ", lacking) + " on " + name(table)
                            + ", where dlproxy records its loads. Have the owner run " + engine.grant() + ".");
        }
    }

    private void create(Table table) {
        Syntax syntax = dialect.syntax();
        List<String> elements = new ArrayList<>();
        for (Column column : table.columns()) {
            elements.add(syntax.quote(column.name()) + " " + dialect.ddl().definition(column.type())
                    + (column.nullable() ? " NULL" : " NOT NULL"));
        }
        if (!table.primaryKey().isEmpty()) {
            elements.add(table.primaryKey().stream()
                    .map(column -> syntax.quote(column.name()))
                    .collect(joining(", ", "PRIMARY KEY (", ")")));
        }
        define(
                table.name(),
                List.of(engine.createTable(table.name(), "(\n  " + String.join(",\n  ", elements) + "\n)")));
    }

    private void define(TableName table, List<String> statements) {
        if (!mayCreate()) {
            throw missing(table);
        }
        setup.addAll(statements);
    }

    static DlproxyException missing(TableName table) {
        return new DlproxyException(
                ErrorCode.OWN_TABLES_UNAVAILABLE,
                "dlproxy's own table " + table + " is missing or out of date, and this login may not create it."
                        + " Run `dlproxy ddl --apply` with a login that may, and grant this one the use of its tables.");
    }

    private boolean mayCreate() {
        return stored || facts.contains(OwnTables.MAY_CREATE);
    }

    Setup setup() {
        return new Setup(database, List.copyOf(setup));
    }
}
