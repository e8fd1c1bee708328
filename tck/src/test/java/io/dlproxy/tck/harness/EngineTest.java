package io.dlproxy.tck.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/** A test that takes a {@link Db}, and runs once on each engine. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(Engines.class)
public @interface EngineTest {
    /** An engine that lacks one of these skips the test, and the suite's report says why. */
    Capability[] needs() default {};

    /** Only these engines: for a test in one's own syntax, or a slow one in which the engine plays no part. */
    Engine[] value() default {};
}
