version: 1
objects:
  customer:
    key: [customer_id]
    source: dlproxy_demo.src_customer
    psa: dlproxy_demo.psa_customer
    evolve: true
    references:
      tariff: {object: tariff, columns: [tariff_id]}
    warehouse: {table: dlproxy_demo.dim_customer, deletedFlag: is_deleted, keep: [-1]}
  tariff:
    key: [tariff_id]
    psa: dlproxy_demo.psa_tariff
    timeline: valid_from
  meter:
    key: [serial]
    changes: {table: dlproxy_demo.src_meter_changes, timestamp: changed_at, indicator: op}
    psa: dlproxy_demo.psa_meter
