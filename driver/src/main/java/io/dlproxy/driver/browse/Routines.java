package io.dlproxy.driver.browse;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.pattern.Pattern;
import io.dlproxy.rewriter.pattern.Patterns;
import io.dlproxy.rewriter.procedure.Procedure;
import io.dlproxy.rewriter.signature.Parameter;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The patterns as table functions, and the procedures. A constant's name starts the labels of its results. */
public enum Routines {
    FUNCTION,
    PROCEDURE;

    private static final Parameter OBJECT = Parameter.required("object", Parameter.Type.TEXT);

    private static final List<Parameter> RESULT = Stream.concat(
                    Stream.of(Parameter.required(Script.OBJECT, Parameter.Type.TEXT)),
                    Script.COUNTS.stream().map(name -> Parameter.required(name, Parameter.Type.INTEGER)))
            .toList();

    private static final String PARAMETER_LABELS =
            " COLUMN_NAME #COLUMN_TYPE #DATA_TYPE TYPE_NAME #PRECISION #LENGTH #SCALE #RADIX #NULLABLE REMARKS";

    private Stream<Signature> named(Predicate<String> name) {
        Stream<Signature> all = this == FUNCTION
                ? Patterns.ALL.stream().map(Routines::signature)
                : Stream.of(Procedure.values()).map(Procedure::signature);
        return all.filter(routine -> name.test(routine.name()));
    }

    private static Signature signature(Pattern pattern) {
        return new Signature(
                pattern.name(),
                pattern.usage() + ": " + pattern.signature().remark(),
                pattern.signature().parameters());
    }

    List<Listing> rows(String database, Predicate<String> name) {
        return named(name)
                .map(routine -> row(database, routine)
                        .with("REMARKS", routine.remark())
                        .with(
                                this + "_TYPE",
                                this == FUNCTION
                                        ? DatabaseMetaData.functionReturnsTable
                                        : DatabaseMetaData.procedureReturnsResult))
                .toList();
    }

    List<Listing> columns(
            String database, Predicate<String> name, Predicate<String> columnName, Dialect dialect, JdbcTypes jdbcTypes)
            throws SQLException {
        List<JdbcTypes.Description> types = jdbcTypes.of(List.of(
                dialect.ddl().text(128),
                dialect.scalars().types().widest(Kind.TIMESTAMP, 0),
                new ColumnType(Kind.INTEGER, "bigint", "bigint", 19, 0, null)));
        Function<Parameter.Type, JdbcTypes.Description> described = type -> switch (type) {
            case TEXT, INTERVAL -> types.get(0);
            case VALID_TIME, TRANSACTION_TIME -> types.get(1);
            case INTEGER -> types.get(2);
            case BOOLEAN -> new JdbcTypes.Description(Types.BOOLEAN, "boolean", 1, 0);
        };
        List<Listing> rows = new ArrayList<>();
        named(name).forEach(routine -> {
            List<Parameter> parameters = Stream.concat(Stream.of(OBJECT), routine.parameters().stream())
                    .toList();
            rows.addAll(columns(
                    database,
                    routine,
                    parameters,
                    described,
                    this == FUNCTION ? DatabaseMetaData.functionColumnIn : DatabaseMetaData.procedureColumnIn));
            if (this == PROCEDURE) {
                rows.addAll(columns(database, routine, RESULT, described, DatabaseMetaData.procedureColumnResult));
            }
        });
        return rows.stream()
                .filter(row -> columnName.test(String.valueOf(row.get("COLUMN_NAME"))))
                .toList();
    }

    private List<Listing> columns(
            String database,
            Signature routine,
            List<Parameter> columns,
            Function<Parameter.Type, JdbcTypes.Description> described,
            int role) {
        return columns.stream()
                .map(column -> {
                    JdbcTypes.Description type = described.apply(column.type());
                    return row(database, routine)
                            .with("COLUMN_NAME", column.name())
                            .with("COLUMN_TYPE", role)
                            .with("DATA_TYPE", type.code())
                            .with("TYPE_NAME", type.name())
                            .with("PRECISION", type.size())
                            .with("LENGTH", type.size())
                            .with("SCALE", type.scale())
                            .with("ORDINAL_POSITION", columns.indexOf(column) + 1)
                            .with("NULLABLE", column.required() ? 0 : 1)
                            .with("IS_NULLABLE", column.required() ? "NO" : "YES");
                })
                .toList();
    }

    private Listing row(String database, Signature routine) {
        String name = Names.fold(routine.name());
        return new Listing()
                .with(this + "_CAT", database)
                .with(this + "_SCHEM", Signature.SCHEMA)
                .with(this + "_NAME", name)
                .with("SPECIFIC_NAME", name);
    }

    List<String> order() {
        return List.of(this + "_CAT", this + "_SCHEM", this + "_NAME");
    }

    /** A query for no rows with JDBC's columns, for a driver that answers without them. */
    String standardResult(boolean ofColumns) {
        String rest = !ofColumns
                ? (this == PROCEDURE ? " RESERVED1 RESERVED2 RESERVED3" : "") + " REMARKS #" + this + "_TYPE"
                : PARAMETER_LABELS + (this == PROCEDURE ? " COLUMN_DEF #SQL_DATA_TYPE #SQL_DATETIME_SUB" : "")
                        + " #CHAR_OCTET_LENGTH #ORDINAL_POSITION IS_NULLABLE";
        return Stream.of((String.join(" ", order()) + rest + " SPECIFIC_NAME").split(" ", -1))
                .map(label -> "CAST(NULL AS " + (label.startsWith("#") ? "int" : "varchar") + ") AS \""
                        + label.replace("#", "") + "\"")
                .collect(joining(", ", "SELECT ", " WHERE 1 = 0"));
    }
}
