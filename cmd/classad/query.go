package main

import "github.com/spf13/cobra"

func (a *app) queryCommand() *cobra.Command { return &cobra.Command{Use: "query"} }

func spreadAutoformat(args []string) []string { return args }
