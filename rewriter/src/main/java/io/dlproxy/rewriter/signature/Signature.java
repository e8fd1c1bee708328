package io.dlproxy.rewriter.signature;

import io.dlproxy.catalog.TableName;
import java.util.List;

/**
 * What help and browsing say of a pattern or a procedure.
 *
 * @param parameters those after the object's name
 */
public record Signature(String name, String remark, List<Parameter> parameters) {
    /** The schema of the patterns' views and of the procedures. */
    public static final String SCHEMA = TableName.OWN_SCHEMA;

    public Signature(String name, String remark, Parameter... parameters) {
        this(name, remark, List.of(parameters));
    }

    /** Whether it takes that many arguments after the object. */
    public boolean takes(int count) {
        return count <= parameters.size() && parameters.stream().skip(count).noneMatch(Parameter::required);
    }
}
