package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.string;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Landing;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.plan.Changeset;
import io.dlproxy.rewriter.value.Conversion;
import io.dlproxy.rewriter.value.Timestamps;
import io.dlproxy.rewriter.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A changeset in a temporary table: computed once, then checked, counted and written.
 *
 * @param columns the temporary table's column for each of the PSA's that it fills
 */
public record StagedChanges(ScriptBuilder steps, Psa psa, Table table, Map<Column, Column> columns) {
    static StagedChanges stage(ScriptBuilder steps, Psa psa, Changeset changes) {
        Map<Column, Column> columns = columns(changes);
        List<Column> all = Rel.concat(
                List.copyOf(columns.values()),
                List.of(ScriptBuilder.intColumn(changes.kind().name())));
        return new StagedChanges(steps, psa, steps.stage("batch", changes.rel(), all), columns);
    }

    /** A temporary table's column for each of the PSA's that the changes fill. */
    static Map<Column, Column> columns(Changeset changes) {
        Map<Column, Column> columns = new LinkedHashMap<>();
        for (Value value : changes.values()) {
            Column stored = value.conversion().stored();
            columns.put(
                    stored,
                    ScriptBuilder.column(stored.name(), value.conversion().commonType()));
        }
        return columns;
    }

    public TableScan read() {
        return steps.read(table, "batch");
    }

    Field kind(TableScan row) {
        return row.get(table.columns().get(columns.size()));
    }

    Rel ofKind(TableScan row, int kind) {
        return row.rel().where(eq(kind(row), number(kind)));
    }

    List<Field> get(TableScan row, List<Column> stored) {
        return stored.stream()
                .map(column -> row.get(requireNonNull(columns.get(column))))
                .toList();
    }

    public void count() {
        TableScan row = read();
        steps.count(row.rel(), kind(row));
    }

    /** A table to write to, with its column for each of the PSA's, and its technical columns. */
    public record Destination(Table table, Map<Column, Column> columns, Map<Role, Column> technical) {
        public static Destination of(Psa psa) {
            Map<Column, Column> same = new LinkedHashMap<>();
            psa.table().columns().forEach(column -> same.put(column, column));
            return new Destination(psa.table(), same, psa.technical());
        }

        public static Destination of(Landing landing) {
            return new Destination(landing.table(), landing.columns(), landing.technical());
        }
    }

    private List<Conversion> conversions(Destination to) {
        return columns.entrySet().stream()
                .flatMap(entry -> Stream.ofNullable(to.columns.get(entry.getKey()))
                        .filter(column -> column.takesValue() || psa.key().contains(entry.getKey()))
                        .map(column -> steps.planner.conversion(new Extract.Pair(entry.getValue(), column))))
                .toList();
    }

    void refuseUnstorable(Destination to) {
        List<Column> key = psa.key().stream()
                .map(part -> requireNonNull(columns.get(part)))
                .toList();
        TableScan row = steps.planner.readInput(table, "batch", key);
        new ValueAssertions(steps, /* followsSource= */ true)
                .refuse(
                        row.rel(),
                        to.table,
                        conversions(to),
                        staged -> value(row, staged),
                        true,
                        steps.planner.checks.ofRow(key, row::get));
    }

    /** A staged value. A constant stands in where a landing row has none of its own. */
    private Expr value(TableScan row, Column staged) {
        return constant(staged)
                .map(constant -> coalesce(row.get(staged), constant))
                .orElse(row.get(staged));
    }

    private Optional<Expr> constant(Column column) {
        return Optional.ofNullable(psa.object().constants().get(column.name()))
                .map(text -> parsed(string(text), column));
    }

    private Expr parsed(Expr text, Column column) {
        return steps.planner
                .conversion(Extract.Pair.matched(
                        ScriptBuilder.column(column.name(), steps.dialect.ddl().text(4000)), column))
                .store(text);
    }

    private void addConstants(Table target, Map<Column, Expr> values) {
        psa.object()
                .constants()
                .forEach((name, text) -> target.column(name)
                        .filter(Column::takesValue)
                        .ifPresent(column -> {
                            if (column.type().kind() == ColumnType.Kind.TEXT
                                    && text.length() > column.type().size()) {
                                throw psa.object()
                                        .refuse("'" + text + "' does not fit " + target.name() + "." + column.name()
                                                + " " + column.type().declaration()
                                                + ". Widen the column, or correct `constants:`.");
                            }
                            values.putIfAbsent(column, parsed(string(text), column));
                        }));
    }

    /** Technical columns that the rows lack get the load's own values. */
    void insert(Destination to, @Nullable InscriptionTimestamp inscription) {
        TableScan row = read();
        Rel rows = row.rel();
        Map<Column, Expr> values = new LinkedHashMap<>();
        conversions(to)
                .forEach(conversion ->
                        values.put(conversion.stored(), conversion.store(value(row, conversion.source()))));
        addConstants(to.table, values);
        Timestamps timestamps = InscriptionTimestamp.timestamps(steps.scalars, psa);
        Expr inscribed;
        if (inscription == null) {
            Column landed = requireNonNull(columns.get(psa.inscribed()));
            inscribed = timestamps.read(psa, landed, row.get(landed));
        } else {
            TableScan clock = steps.read(inscription.table(), "clock");
            rows = rows.join(clock.rel());
            inscribed = clock.get(inscription.table().columns().get(0));
        }
        List<Column> ordering = Rel.concat(psa.order(), psa.key()).stream()
                .filter(columns::containsKey)
                .toList();
        Expr place = new Window(
                        List.of(),
                        get(row, ordering).stream()
                                .map(field -> Order.by(field, true))
                                .toList())
                .rowNumber();
        Expr loadId = string("-1");
        if (steps.log().isPresent() && to.technical.containsKey(Role.AUDIT_TRAIL_ID)) {
            LoadLog.Id id = steps.log().get().id();
            rows = rows.join(id.rel());
            loadId = steps.scalars.strings().text(id.value(), LogTable.ID);
        }
        Expr defaultAudit = loadId;
        to.technical.forEach((role, column) -> {
            if (column.takesValue() && !values.containsKey(column)) {
                switch (role) {
                    case INSCRIPTION_TIMESTAMP, SOURCE_TIMESTAMP ->
                        values.put(column, timestamps.write(psa, column, inscribed));
                    case INSCRIPTION_RECORD_ID -> values.put(column, place);
                    case AUDIT_TRAIL_ID ->
                        values.put(
                                column,
                                parsed(coalesce(steps.options.auditTrailId().apply(column), defaultAudit), column));
                    default -> {} // a checksum that only the landing table has
                }
            }
        });
        Column recordId = to.technical.get(Role.INSCRIPTION_RECORD_ID);
        steps.write.insert(to.table, rows, values, recordId != null && !recordId.takesValue() ? place : null);
    }
}
