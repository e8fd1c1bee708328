version: 1
objects:
  keyed: {key: [id], source: dlproxy_bench.src_keyed, psa: dlproxy_bench.psa_customer}
  heap: {key: [id], source: dlproxy_bench.src_heap, psa: dlproxy_bench.psa_customer}
