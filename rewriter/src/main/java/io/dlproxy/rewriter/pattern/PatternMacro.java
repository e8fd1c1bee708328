package io.dlproxy.rewriter.pattern;

import com.google.common.collect.ImmutableList;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Algebra;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.lexer.Argument;
import io.dlproxy.rewriter.signature.Parameter;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.ViewExpanders;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.FunctionParameter;
import org.apache.calcite.schema.TableMacro;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.type.SqlTypeName;

/** A pattern of one object as Calcite's table macro: given its arguments, it is a table that expands to the plain plan. */
public final class PatternMacro implements TableMacro {
    private final Pattern pattern;
    private final Dialect dialect;
    private final Binder binder;
    private final DataObject object;
    private final OutputSchema schema;

    public PatternMacro(Pattern pattern, Dialect dialect, Binder binder, DataObject object) throws SQLException {
        this.pattern = pattern;
        this.dialect = dialect;
        this.binder = binder;
        this.object = object;
        this.schema = pattern.columns(dialect, binder, object);
    }

    public OutputSchema schema() {
        return schema;
    }

    /** The plain plan for these arguments, with a field for each of the schema's columns. */
    public Rel expand(List<Argument> arguments) throws SQLException {
        RelOptCluster cluster = new Algebra().cluster();
        TranslatableTable table = apply(arguments);
        RelOptTable entry = RelOptTableImpl.create(
                null, table.getRowType(cluster.getTypeFactory()), table, ImmutableList.of(pattern.name()));
        try {
            return new Rel(
                    table.toRel(ViewExpanders.simpleContext(cluster), entry),
                    schema.columns().stream().map(Field::of).toList());
        } catch (Unreadable unreadable) {
            throw unreadable.reason;
        }
    }

    @Override
    public List<FunctionParameter> getParameters() {
        List<Parameter> parameters = pattern.signature().parameters();
        return parameters.stream()
                .<FunctionParameter>map(parameter -> new TypedParameter(parameters.indexOf(parameter), parameter))
                .toList();
    }

    @Override
    public TranslatableTable apply(List<?> arguments) {
        return new Expansion(arguments.stream().map(Argument.class::cast).toList());
    }

    private final class Expansion extends AbstractTable implements TranslatableTable {
        private final List<Argument> arguments;

        Expansion(List<Argument> arguments) {
            this.arguments = arguments;
        }

        @Override
        public RelDataType getRowType(RelDataTypeFactory types) {
            return types.createStructType(
                    schema.columns().stream().map(Algebra::typeOf).toList(),
                    schema.columns().stream().map(Column::name).toList());
        }

        @Override
        public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
            try {
                return pattern.plan(
                                new PatternCall(Algebra.of(context.getCluster()), dialect, binder, object, arguments))
                        .node();
            } catch (SQLException reason) {
                throw new Unreadable(reason);
            }
        }
    }

    private record TypedParameter(int getOrdinal, Parameter parameter) implements FunctionParameter {
        @Override
        public String getName() {
            return parameter.name();
        }

        @Override
        public RelDataType getType(RelDataTypeFactory types) {
            return types.createSqlType(
                    switch (parameter.type()) {
                        case TEXT, INTERVAL -> SqlTypeName.VARCHAR;
                        case BOOLEAN -> SqlTypeName.BOOLEAN;
                        case INTEGER -> SqlTypeName.BIGINT;
                        case VALID_TIME, TRANSACTION_TIME -> SqlTypeName.TIMESTAMP;
                    });
        }

        @Override
        public boolean isOptional() {
            return !parameter.required();
        }
    }

    /** Carries the failure to read a table's definition through Calcite's interface. */
    private static final class Unreadable extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final SQLException reason;

        Unreadable(SQLException reason) {
            super(reason);
            this.reason = reason;
        }
    }
}
