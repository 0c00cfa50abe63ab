//! Input from a file or standard input, as UTF-8.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::os::{self, Ready};
use crate::notation::text::quote;

/// Drops a byte order mark, and decodes UTF-16 if the mark says so. Other bytes pass unchanged.
pub struct Source {
    decoded: DecodeReaderBytes<Box<dyn Read>, Vec<u8>>,
    name: String,
}

impl Source {
    pub fn stdin() -> Source {
        Source::new(Box::new(PatientStdin), "standard input".to_owned())
    }

    /// `-` is standard input.
    pub fn open(path: &Path) -> io::Result<Source> {
        if path == Path::new("-") {
            return Ok(Source::stdin());
        }
        let name = quote(&path.to_string_lossy());
        let file = File::open(path).map_err(|error| explain(&name, error))?;
        Ok(Source::new(Box::new(file), name))
    }

    fn new(bytes: Box<dyn Read>, name: String) -> Source {
        let mut builder = DecodeReaderBytesBuilder::new();
        let decoded = builder.utf8_passthru(true).strip_bom(true).build(bytes);
        Source { decoded, name }
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoded.read(buffer).map_err(|error| explain(&self.name, error))
    }
}

struct PatientStdin;

impl Read for PatientStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        os::patiently(&io::stdin(), Ready::ToRead, || os::read_stdin(buffer))
    }
}

fn explain(name: &str, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot read {name}: {error}"))
}
