//! Reads and writes compressed files, whose names end in `.gz` or `.xz`.

use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use flate2::{read::MultiGzDecoder, write::GzEncoder};
use lzma_rust2::{XzOptions, XzReader, XzWriter};

/// The limit on the size of an input after decompression, in GiB. It is needed because a small file
/// can decompress to any size. Formulas and proofs are read as streams, and no other limit
/// restricts the amount of comments and white space in them.
const MAX_DECOMPRESSED_GIB: u64 = 2;
/// The limit on the memory that decompressing an `.xz` file may need, in KiB. Most of that memory
/// holds the *dictionary*, which is the recently decompressed data. The file states the size of its
/// dictionary. A file from `xz -9` needs 64 MiB.
const MAX_DICTIONARY_KIB: u32 = 300 << 10;

/// The extensions of compression formats that windgod cannot write.
const UNSUPPORTED: [&str; 16] = [
    "7z", "br", "bz", "bz2", "lz", "lz4", "lzma", "lzo", "rar", "svgz", "tgz", "txz", "z", "zip",
    "zst", "zstd",
];

#[derive(Clone, Copy)]
pub enum Compression {
    Gz,
    Xz,
}

impl Compression {
    /// Returns the compression that the extension of `path` names, or `None` for any other
    /// extension.
    pub fn of(path: &Path) -> Option<Compression> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gz" => Some(Compression::Gz),
            "xz" => Some(Compression::Xz),
            _ => None,
        }
    }

    /// Refuses an output name with an extension such as `.zip`. windgod would write that file
    /// uncompressed, so its name would be misleading.
    pub fn ensure_supported(path: &Path) -> io::Result<()> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if UNSUPPORTED.contains(&extension.as_str()) {
            let message = format!("windgod cannot compress as .{extension}; use .gz or .xz");
            return Err(io::Error::other(message));
        }
        Ok(())
    }

    pub fn decompress(self, file: impl Read + 'static) -> impl Read + 'static {
        let decompressed: Box<dyn Read> = match self {
            Compression::Gz => Box::new(MultiGzDecoder::new(file)),
            Compression::Xz => {
                Box::new(XzReader::new_mem_limit(BufReader::new(file), true, MAX_DICTIONARY_KIB))
            }
        };
        Limited(decompressed.take(MAX_DECOMPRESSED_GIB << 30))
    }
}

/// A reader of decompressed data that fails when it reaches its limit. `io::Take` alone would
/// report a normal end of the file.
struct Limited<R>(io::Take<R>);

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.limit() == 0 {
            return Err(io::Error::other(format!(
                "the decompressed data exceeds the limit of {MAX_DECOMPRESSED_GIB} GiB"
            )));
        }
        self.0
            .read(buffer)
            .map_err(|error| io::Error::other(format!("decompression failed: {error}")))
    }
}

/// A writer that needs a final call after all the data. A compressed format then writes its
/// *trailer*, which is the closing part of the file.
pub trait Finish: Write + Send {
    /// Writes any data that is still buffered, and the trailer if the format has one.
    fn finish(self: Box<Self>) -> io::Result<()>;
}

/// Returns a writer that compresses its data into `out`. If `compression` is `None`, the data is
/// passed on unchanged.
pub fn compressor(
    compression: Option<Compression>,
    out: impl Write + Send + 'static,
) -> io::Result<Box<dyn Finish>> {
    Ok(match compression {
        None => Box::new(io::BufWriter::with_capacity(0, out)),
        Some(Compression::Gz) => Box::new(GzEncoder::new(out, flate2::Compression::default())),
        Some(Compression::Xz) => Box::new(XzWriter::new(out, XzOptions::with_preset(3))?),
    })
}

impl<W: Write + Send> Finish for io::BufWriter<W> {
    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.flush()
    }
}

impl<W: Write + Send> Finish for GzEncoder<W> {
    fn finish(self: Box<Self>) -> io::Result<()> {
        GzEncoder::finish(*self).map(drop)
    }
}

impl<W: Write + Send> Finish for XzWriter<W> {
    fn finish(self: Box<Self>) -> io::Result<()> {
        XzWriter::finish(*self).map(drop)
    }
}
