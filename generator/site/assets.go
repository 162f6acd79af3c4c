package site

import (
	"fmt"
	"hash/crc32"
	"io/fs"
	"strings"

	"github.com/pbench-site/pbench-site/generator/config"
)

const assetsFolder = "layouts/assets"

// asset is a file that many pages load.
type asset struct {
	data []byte
	// version ends its address, so that a browser never pairs a new page with an old script.
	version string
}

func newAsset(data []byte) asset { return asset{data, versionOf(data)} }

func versionOf(data []byte) string { return fmt.Sprintf("?v=%08x", crc32.ChecksumIEEE(data)) }

// readAssets reads layouts/assets, and joins layouts/styles, in order of name, into site.css.
func readAssets(files fs.FS) (map[string]asset, error) {
	sheets, err := fs.Glob(files, "layouts/styles/*.css")
	if err != nil {
		return nil, err
	}
	var styles []byte
	for _, path := range sheets {
		text, err := config.ReadText(files, path)
		if err != nil {
			return nil, err
		}
		styles = append(append(styles, text...), '\n')
	}
	assets := map[string]asset{"site.css": newAsset(styles)}
	return assets, fs.WalkDir(files, assetsFolder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, path)
		assets[strings.TrimPrefix(path, assetsFolder+"/")] = newAsset(data)
		return err
	})
}

func assetFiles(p *publication) []file {
	var files []file
	for name, asset := range p.assets {
		files = append(files, ready("assets/"+name, asset.data))
	}
	return files
}

func ready(path string, data []byte) file {
	return file{path, func() ([]byte, error) { return data, nil }}
}
