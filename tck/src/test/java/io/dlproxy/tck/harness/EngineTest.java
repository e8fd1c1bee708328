package io.dlproxy.tck.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/** A test that takes a {@link Db}, and runs once on each engine or on those named. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(Engines.class)
public @interface EngineTest {
    Engine[] value() default {Engine.DUCKDB, Engine.POSTGRESQL, Engine.SQLSERVER};
}
