// `wirehud/auto` under the export condition `wirehud-off`.
// oxlint-disable-next-line unicorn/no-empty-file
export {}
