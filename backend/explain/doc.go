// Package explain turns recorded attempts into verdicts, blockers and numbers that a person can read.
package explain
