// `wirehud/react` under the export condition `wirehud-off`.
import { forwardRef, useImperativeHandle, useState } from 'react'
import type { VariableDefinition } from '../../console/variable.ts'
import { attach } from './index.ts'

export const Overlay = /* @__PURE__ */ forwardRef(function Overlay(_, ref) {
  useImperativeHandle(ref, attach, [])
  return null
})

export function usePanel(): void {}

export function useVerb(): void {}

export const useVariable = (definition: VariableDefinition): unknown => useState(definition.default)
