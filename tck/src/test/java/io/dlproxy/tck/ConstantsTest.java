package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;

class ConstantsTest {
    @EngineTest
    void constantsFillWhatTheRowsLack(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.t (id int)",
                "CREATE TABLE lda.t (id int, origin varchar(3), batch int, " + Db.TECHNICAL + ")");
        db.psa("t", "id", "id int NOT NULL, origin varchar(3) NOT NULL, tenant int NOT NULL");
        String object =
                "t: {source: src.t, landing: lda.t, psa: psa.t, constants: {origin: %s, tenant: 7, batch: 9, absent: x}}";
        db.objects(object.formatted("CRM"));
        db.insert("lda.t", row(1, "own", null, "2024-01-01", "C"), row(2, null, null, "2024-01-01", "C"));
        db.insert("src.t", row(1), row(2), row(3));
        db.call("LOAD(t)", "3|0|0");
        db.expect("SELECT id, origin, tenant FROM psa.t", "1|own|7", "2|CRM|7", "3|CRM|7");
        db.expect("SELECT id, origin, batch FROM lda.t", "3|CRM|9");
        db.objects(object.formatted("ERP"));
        db.call("LOAD(t)", "0|0|0");
        db.objects(object.formatted("LONG"));
        if (db.has(Capability.TEXT_LENGTH)) {
            db.refuses("CALL dlproxy.LOAD(t)", "'LONG' does not fit", "`constants:`");
        }
    }

    @EngineTest
    void aConstantReplacesNoData(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, v int)");
        db.psa("t", "id", "id int NOT NULL, v int");
        db.objects(
                "keyed: {source: src.t, psa: psa.t, constants: {id: 1}}",
                "delivered: {source: src.t, psa: psa.t, constants: {v: 1}}");
        db.refuses("CALL dlproxy.LOAD(keyed)", "id is a key");
        db.refuses("CALL dlproxy.LOAD(delivered)", "delivers v itself");
    }
}
