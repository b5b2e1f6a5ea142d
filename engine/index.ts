export { ClockScheduler, ScheduledWork } from './time/clock-scheduler.ts'
export { ScheduleOwner } from './time/schedule-owner.ts'
export { SimulationClock, type TickWork } from './time/simulation-clock.ts'
