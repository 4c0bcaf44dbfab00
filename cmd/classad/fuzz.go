package main

import "github.com/spf13/cobra"

func (a *app) fuzzCommand() *cobra.Command { return &cobra.Command{Use: "fuzz"} }
