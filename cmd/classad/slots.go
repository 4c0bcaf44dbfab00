package main

import "github.com/spf13/cobra"

func (a *app) slotsCommand() *cobra.Command { return &cobra.Command{Use: "slots"} }
