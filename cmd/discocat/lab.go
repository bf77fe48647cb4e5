package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/internal/lab"
)

func newLabCommand() *cobra.Command {
	var (
		server                   lab.Server
		corpus                   []string
		output                   string
		check, strict, noBrowser bool
	)
	cmd := &cobra.Command{
		Use:   "lab [--check [--strict] [NOTEBOOK...]]",
		Short: "Set up and open the notebooks",
		Long: `Set up a private JupyterLab with a Go kernel, copy the notebooks to a folder of
yours, and open them. It needs Go and one of micromamba, mamba, conda or Python.
Everything that it installs goes into your cache; your edits are never overwritten.

JupyterLab listens on loopback with a random token, or with $JUPYTER_TOKEN.`,
		Example: `  discocat lab
  discocat lab --dir course --corpus my-texts/
  discocat lab --check --strict --output results`,
		Args: func(_ *cobra.Command, args []string) error {
			if !check && (len(args) > 0 || strict || output != "") {
				return errors.New("--strict, --output and naming notebooks go with --check")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, notebooks []string) error {
			inputs, err := lab.Inputs(corpus)
			if err != nil {
				return err
			}
			for _, path := range notebooks {
				if _, err := os.Stat(path); err != nil {
					return err
				}
			}
			l, err := lab.Prepare(cmd.Context(), cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			l.Corpus = inputs
			if len(notebooks) == 0 {
				if notebooks, err = l.Notebooks(); err != nil {
					return err
				}
			}
			if check {
				return checkNotebooks(cmd, l, notebooks, output, strict)
			}
			server.Browser, server.Token = !noBrowser, os.Getenv("JUPYTER_TOKEN")
			return openNotebooks(cmd, l, notebooks, server)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&server.Folder, "dir", "", "the `folder` for your copy of the notebooks (default ~/discocat-notebooks)")
	flags.StringArrayVar(&corpus, "corpus", nil, "build the notebooks' models from this `input` instead of WordNet's glosses (repeatable)")
	flags.StringVar(&server.IP, "ip", "127.0.0.1", "the `address` to listen on")
	flags.IntVar(&server.Port, "port", 0, "the port to listen on (default 8888, or any free one)")
	flags.BoolVar(&noBrowser, "no-browser", false, "print the address without opening it")
	flags.BoolVar(&check, "check", false, "run the notebooks headless instead of opening them")
	flags.BoolVar(&strict, "strict", false, "with --check, fail if a cell is skipped for lack of a dataset")
	flags.StringVarP(&output, "output", "o", "", "with --check, save the executed notebooks and their HTML exports in this `folder`")
	return cmd
}

func openNotebooks(cmd *cobra.Command, l *lab.Lab, notebooks []string, server lab.Server) error {
	if server.Folder == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return err
		}
		server.Folder = filepath.Join(home, "discocat-notebooks")
	}
	kept, err := lab.Copy(notebooks, server.Folder)
	if err != nil {
		return err
	}
	for _, name := range kept {
		fmt.Fprintf(cmd.ErrOrStderr(), "Kept your %s; rename it to get this version's\n", name)
	}
	copies := make([]string, len(notebooks))
	for i, path := range notebooks {
		copies[i] = filepath.Join(server.Folder, filepath.Base(path))
	}
	if err := l.Trust(cmd.Context(), copies); err != nil {
		return err
	}
	if server.Program, err = os.Executable(); err != nil {
		return err
	}
	server.Open = filepath.Base(notebooks[0])
	return l.Serve(cmd.Context(), server, func(address string) {
		text := fmt.Sprintf("Your notebooks are in %s. Open this address; Ctrl-C stops the server.\n\n    %s\n\n", server.Folder, address)
		_ = report(cmd, map[string]string{"url": address, "folder": server.Folder}, text) // the server runs on, printed or not
	})
}

func checkNotebooks(cmd *cobra.Command, l *lab.Lab, notebooks []string, output string, strict bool) error {
	fmt.Fprintln(cmd.ErrOrStderr(), "Running the notebooks")
	results, err := l.Check(cmd.Context(), notebooks, output)
	if err != nil {
		return err
	}
	var text strings.Builder
	failed := 0
	for _, r := range results {
		verdict := "ok  "
		if !r.Passed(strict) {
			verdict = "FAIL"
			failed++
		}
		fmt.Fprintf(&text, "%s  %s (%d cells)\n", verdict, r.Notebook, r.Cells)
		for _, reason := range r.Skipped {
			fmt.Fprintf(&text, "      skipped: %s\n", reason)
		}
		if r.Failure != "" {
			fmt.Fprintf(&text, "      %s\n", r.Failure)
		}
	}
	if err := report(cmd, results, text.String()); err != nil {
		return err
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d notebooks failed", failed, len(results))
	}
	return nil
}
