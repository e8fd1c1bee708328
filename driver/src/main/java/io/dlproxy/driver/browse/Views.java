package io.dlproxy.driver.browse;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.AvailablePattern;
import io.dlproxy.rewriter.Rewriter;
import io.dlproxy.rewriter.pattern.OutputSchema;
import io.dlproxy.rewriter.pattern.PsaCurrent;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.runtime.support.Log;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The rows that describe the virtual views. */
final class Views {
    private final Rewriter rewriter;
    private final String database;
    private final List<AvailablePattern> offers;

    /** The views of {@code objects}, less those whose name a real object has. */
    Views(Rewriter rewriter, String database, List<DataObject> objects, Set<String> realNames) {
        this.rewriter = rewriter;
        this.database = database;
        this.offers = objects.stream()
                .flatMap(object -> AvailablePattern.of(object).stream())
                .filter(offer -> offer.isView() && !realNames.contains(offer.name()))
                .toList();
    }

    List<Listing> tables(Predicate<String> name) {
        return named(name).stream()
                .map(view -> row("TABLE", view).with("TABLE_TYPE", "VIEW").with("REMARKS", view.remark()))
                .toList();
    }

    List<Listing> columns(Predicate<String> name, Predicate<String> columnName, JdbcTypes jdbcTypes)
            throws SQLException {
        List<Listing> rows = new ArrayList<>();
        for (AvailablePattern view : named(name)) {
            List<Column> columns = shape(view).map(OutputSchema::columns).orElse(List.of());
            List<JdbcTypes.Description> types =
                    jdbcTypes.of(columns.stream().map(Column::type).toList());
            for (int i = 0; i < columns.size(); i++) {
                if (columnName.test(columns.get(i).name())) {
                    rows.add(column(view, columns.get(i), types.get(i)).with("ORDINAL_POSITION", i + 1));
                }
            }
        }
        return rows;
    }

    private Listing column(AvailablePattern view, Column column, JdbcTypes.Description type) {
        Kind kind = column.type().kind();
        boolean string = kind == Kind.TEXT || kind == Kind.BINARY;
        return row("TABLE", view)
                .with("COLUMN_NAME", column.name())
                .with("DATA_TYPE", type.code())
                .with("TYPE_NAME", type.name())
                .with("COLUMN_SIZE", type.size())
                .with("DECIMAL_DIGITS", string ? null : type.scale())
                .with("NUM_PREC_RADIX", kind.isNumber() ? 10 : null)
                .with("CHAR_OCTET_LENGTH", string ? type.size() : null)
                .with("NULLABLE", column.nullable() ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls)
                .with("IS_NULLABLE", column.nullable() ? "YES" : "NO")
                .with(
                        "REMARKS",
                        Stream.of(Role.values())
                                .filter(role ->
                                        view.object().conventions().column(role).equalsIgnoreCase(column.name()))
                                .map(Views::remark)
                                .findFirst()
                                .orElse(null))
                .with("IS_AUTOINCREMENT", "NO")
                .with("IS_GENERATEDCOLUMN", "NO");
    }

    private static String remark(Role role) {
        return switch (role) {
            case INSCRIPTION_TIMESTAMP -> "When the row was loaded";
            case INSCRIPTION_RECORD_ID -> "The row's place in its load";
            case SOURCE_TIMESTAMP -> "When the change happened in the source";
            case CHANGE_DATA_INDICATOR -> "Whether the row is a change or a delete";
            case AUDIT_TRAIL_ID -> "The run that loaded the row";
            case CHECKSUM -> "A hash of the row's business values";
            case TIMELINE_FROM -> "The first moment at which the row holds";
            case TIMELINE_TO -> "The first moment at which it no longer holds; 9999-12-31 while it does";
        };
    }

    List<Listing> primaryKeys(Predicate<String> name) throws SQLException {
        List<Listing> rows = new ArrayList<>();
        for (AvailablePattern view : named(name)) {
            List<Column> key = shape(view).map(OutputSchema::primaryKey).orElse(List.of());
            key.forEach(column -> rows.add(row("TABLE", view)
                    .with("COLUMN_NAME", column.name())
                    .with("KEY_SEQ", key.indexOf(column) + 1)
                    .with("PK_NAME", view.name() + "_key")));
        }
        return rows;
    }

    /** Each reference, as a foreign key from one current view to another. */
    List<Listing> foreignKeys(Predicate<String> parentName, Predicate<String> childName) throws SQLException {
        Map<String, AvailablePattern> parents = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        current(parentName).forEach(parent -> parents.put(parent.object().name(), parent));
        List<Listing> rows = new ArrayList<>();
        for (AvailablePattern child : current(childName)) {
            for (DataObject.Reference reference : child.object().references()) {
                AvailablePattern parent = parents.get(reference.object());
                if (parent == null) {
                    continue;
                }
                List<Column> key = shape(parent).map(OutputSchema::key).orElse(List.of());
                List<Column> own = shape(child).map(OutputSchema::columns).orElse(List.of());
                List<Column> columns = reference.columns().stream()
                        .flatMap(name -> Names.find(own, Column::name, name).stream())
                        .toList();
                for (int i = 0; i < key.size() && key.size() == columns.size(); i++) {
                    rows.add(in(row("PKTABLE", parent), "FKTABLE", child)
                            .with("PKCOLUMN_NAME", key.get(i).name())
                            .with("FKCOLUMN_NAME", columns.get(i).name())
                            .with("KEY_SEQ", i + 1)
                            .with("UPDATE_RULE", DatabaseMetaData.importedKeyNoAction)
                            .with("DELETE_RULE", DatabaseMetaData.importedKeyNoAction)
                            .with("FK_NAME", child.name() + "_" + reference.name())
                            .with("PK_NAME", parent.name() + "_key")
                            .with("DEFERRABILITY", DatabaseMetaData.importedKeyNotDeferrable));
                }
            }
        }
        return rows;
    }

    private List<AvailablePattern> current(Predicate<String> name) {
        return named(name).stream()
                .filter(view -> view.pattern() instanceof PsaCurrent)
                .toList();
    }

    private List<AvailablePattern> named(Predicate<String> name) {
        return offers.stream().filter(view -> name.test(view.name())).toList();
    }

    /** Absent for an object that does not match its tables, which must not hide the others. */
    private Optional<OutputSchema> shape(AvailablePattern view) throws SQLException {
        try {
            return Optional.of(view.pattern().columns(rewriter.dialect(), rewriter.binder(), view.object()));
        } catch (DlproxyException refusal) {
            Log.passedOver(refusal);
            return Optional.empty();
        }
    }

    private Listing row(String prefix, AvailablePattern view) {
        return in(new Listing(), prefix, view);
    }

    private Listing in(Listing row, String prefix, AvailablePattern view) {
        return row.with(prefix + "_CAT", database)
                .with(prefix + "_SCHEM", Signature.SCHEMA)
                .with(prefix + "_NAME", view.name());
    }
}
