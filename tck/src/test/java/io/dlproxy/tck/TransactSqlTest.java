package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.tck.harness.TransactSqlRules;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules that keep our T-SQL valid for SQL Server 2016 catch what they should. */
class TransactSqlTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "(SELECT t.a FROM t WHERE TRUE) c",
                "\n\n          (\n SELECT t.a + 1 FROM t\n) AS c",
                "(SELECT t.a FROM t)"
            })
    void anExpansionIsCheckedHoweverItIsLaidOut(String expansion) {
        String typed = "SELECT * FROM %s WHERE TRUE -- :)";
        TransactSqlRules.checkExpansions(typed.formatted("PSA_CURRENT(t) c"), typed.formatted("(SELECT t.a FROM t) c"));
        assertThatThrownBy(() -> TransactSqlRules.checkExpansions(
                        typed.formatted("PSA_CURRENT(t) c"), typed.formatted(expansion)))
                .isInstanceOf(AssertionError.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(SELECT t.a FROM t ORDER BY t.a) AS x",
                "(SELECT SUM(t.a) OVER (PARTITION BY t.b) AS s FROM t) AS x",
                "(SELECT t.a FROM t) WHERE 1 = 1",
                "(SELECT t.a + 1 FROM t) AS x",
                "(SELECT t.[a], t.[b] AS [A] FROM t) AS x",
                "t WHERE TRUE",
                "t WHERE a || b = c",
                "t WHERE a::int = 1",
                "(SELECT t.a FROM t GROUP BY 1) AS x",
                "(SELECT t.a AS b FROM t GROUP BY b) AS x",
                "t WITH c AS (SELECT 1 AS a) SELECT 1",
                "t WHERE a IS DISTINCT FROM b",
                "t WHERE GREATEST(a, b) = 1",
                "(SELECT LAG(t.a) IGNORE NULLS OVER (ORDER BY t.a) AS b FROM t) AS x",
                "t WHERE CONCAT_WS(a, b) = c",
                "t WHERE TRIM(a) = b",
                "t WHERE DATETRUNC(day, a) = b"
            })
    void theRulesCatch(String from) {
        assertThat(TransactSqlRules.violations("SELECT * FROM " + from)).hasSizeGreaterThan(0);
    }
}
