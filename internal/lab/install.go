package lab

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/discocat-go/discocat/internal/files"
	"github.com/discocat-go/discocat/internal/lab/cache"
)

const (
	jupyterLabVersion = "4.6.4"
	nbconvertVersion  = "7.17.2"
)

// install returns the cache folder of the given name, which fill is asked to fill
// unless it already has. What a failed or interrupted attempt leaves is never used.
func install(ctx context.Context, name string, fill func(folder string) error) (string, error) {
	folder, err := cache.Path(name)
	if err != nil {
		return "", err
	}
	marker := filepath.Join(folder, ".installed")
	return folder, files.MakeOnce(ctx, marker, folder+".lock", func() error {
		if err := os.RemoveAll(folder); err != nil {
			return err
		}
		if err := fill(folder); err != nil {
			return errors.Join(err, os.RemoveAll(folder))
		}
		return os.WriteFile(marker, nil, 0o666)
	})
}

// installJupyter makes a Python environment with the first installer that succeeds.
func installJupyter(ctx context.Context, log io.Writer) (string, error) {
	return install(ctx, "jupyterlab@"+jupyterLabVersion, func(folder string) error {
		var failures []error
		for _, installer := range []string{"micromamba", "mamba", "conda", "python3"} {
			if _, err := exec.LookPath(installer); err != nil {
				continue
			}
			fmt.Fprintf(log, "Installing JupyterLab %s with %s into %s\n", jupyterLabVersion, installer, folder)
			err := createEnvironment(ctx, installer, folder)
			if err == nil || ctx.Err() != nil {
				return err
			}
			failures = append(failures, err, os.RemoveAll(folder))
		}
		if failures == nil {
			return errors.New("JupyterLab is installed with micromamba, mamba, conda or python3, and none is on PATH: " +
				"install one of them, or use the Docker image")
		}
		return fmt.Errorf("cannot install JupyterLab:\n%w", errors.Join(failures...))
	})
}

func createEnvironment(ctx context.Context, installer, folder string) error {
	packages := []string{"jupyterlab==" + jupyterLabVersion, "nbconvert==" + nbconvertVersion}
	if installer == "python3" {
		if _, err := run(command(ctx, installer, "-m", "venv", folder)); err != nil {
			return err
		}
		_, err := run(command(ctx, filepath.Join(folder, "bin", "pip"), append([]string{"install", "--quiet"}, packages...)...))
		return err
	}
	create := []string{"create", "--yes", "--quiet", "--prefix", folder, "--override-channels", "--channel", "conda-forge"}
	cmd := command(ctx, installer, append(create, packages...)...)
	cmd.Env = append(os.Environ(), "CONDA_REGISTER_ENVS=false") // not one of the user's environments
	_, err := run(cmd)
	return err
}

// digest returns a short name for some content.
func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return fmt.Sprintf("%x", sum[:6])
}
