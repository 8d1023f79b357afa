//! Streams the rows of any table from one database to another, and checksums them on the way.

use futures::TryStreamExt;
use sha2::{Digest, Sha256};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Row};

use crate::store::schema::{Layout, Type};

/// Small, because SQLite's time to prepare a statement grows with the square of its placeholders.
const BATCH_VALUES: usize = 400;
const BATCH_BYTES: usize = 1 << 20;

/// A checksum of rows that ignores their order. SQLite's integrity check misses changed text.
#[derive(Default)]
pub(super) struct Checksum {
    sum: u128,
}

impl Checksum {
    pub(super) fn to_hex(&self) -> String {
        format!("{:032x}", self.sum)
    }

    /// Returns the row's size.
    fn add(&mut self, table: &str, row: &[Value]) -> usize {
        let (mut hash, mut size) = (Sha256::new_with_prefix(table), 0);
        let mut feed = |kind: u8, bytes: &[u8]| {
            hash.update([kind]);
            hash.update((bytes.len() as u64).to_le_bytes());
            hash.update(bytes);
            size += bytes.len();
        };
        for value in row {
            match value {
                Value::Null => feed(0, &[]),
                Value::Integer(number) => feed(1, &number.to_le_bytes()),
                // Adding 0 turns -0 into 0, as SQLite does.
                Value::Real(number) => feed(2, &(number + 0.0).to_le_bytes()),
                Value::Text(text) => feed(3, text.as_bytes()),
                Value::Bytes(bytes) => feed(4, bytes),
            }
        }
        let hash = hash.finalize().into_iter().fold(0, |all, byte| all << 8 | u128::from(byte));
        self.sum = self.sum.wrapping_add(hash);
        size
    }

    pub(super) fn add_note(&mut self, name: &str, value: &str) {
        self.add("", &[Value::Text(name.to_owned()), Value::Text(value.to_owned())]);
    }

    pub(super) fn add_piece(&mut self, name: &str, piece: i64, bytes: &[u8]) {
        let name = Value::Text(name.to_owned());
        self.add("", &[name, Value::Integer(piece), Value::Bytes(bytes.to_vec())]);
    }
}

enum Value {
    Null,
    Integer(i64),
    Real(f64),
    Text(String),
    Bytes(Vec<u8>),
}

/// Reads every row of these tables, and adds it to `target` if there is one.
pub(super) async fn copy(
    layouts: &[Layout],
    source: &mut AnyConnection,
    mut target: Option<&mut AnyConnection>,
    checksum: &mut Checksum,
) -> sqlx::Result<()> {
    for layout in layouts {
        let select = format!("SELECT {} FROM {}", layout.column_list(), layout.quoted_name());
        let mut rows = sqlx::query(AssertSqlSafe(select)).fetch(&mut *source);
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while let Some(row) = rows.try_next().await? {
            let row = read(layout, &row)?;
            bytes += checksum.add(&layout.name, &row);
            batch.push(row);
            if batch.len() * layout.columns.len() >= BATCH_VALUES || bytes >= BATCH_BYTES {
                insert(layout, std::mem::take(&mut batch), target.as_deref_mut()).await?;
                bytes = 0;
            }
        }
        insert(layout, batch, target.as_deref_mut()).await?;
    }
    Ok(())
}

fn read(layout: &Layout, row: &AnyRow) -> sqlx::Result<Vec<Value>> {
    let value = |(index, (_, kind)): (usize, &(String, Type))| {
        let value = match kind {
            Type::Integer => row.try_get::<Option<_>, _>(index)?.map(Value::Integer),
            Type::Real => row.try_get::<Option<_>, _>(index)?.map(Value::Real),
            Type::Text => row.try_get::<Option<_>, _>(index)?.map(Value::Text),
            Type::Bytes => row.try_get::<Option<_>, _>(index)?.map(Value::Bytes),
        };
        Ok(value.unwrap_or(Value::Null))
    };
    layout.columns.iter().enumerate().map(value).collect()
}

async fn insert(
    layout: &Layout,
    batch: Vec<Vec<Value>>,
    target: Option<&mut AnyConnection>,
) -> sqlx::Result<()> {
    let Some(target) = target.filter(|_| !batch.is_empty()) else { return Ok(()) };
    // A NULL is written out, since Postgres would want the type of one that is bound.
    let mut bound = 0;
    let mut placeholder = |value: &Value| match value {
        Value::Null => "NULL".to_owned(),
        _ => {
            bound += 1;
            format!("${bound}")
        }
    };
    let placeholders =
        |row: &Vec<Value>| row.iter().map(&mut placeholder).collect::<Vec<_>>().join(", ");
    let values = batch.iter().map(placeholders).collect::<Vec<_>>().join("), (");
    let columns: Vec<_> = layout.columns.iter().map(|(name, _)| format!("\"{name}\"")).collect();
    let sql =
        format!("INSERT INTO {} ({}) VALUES ({values})", layout.quoted_name(), columns.join(", "));
    let query = sqlx::query(AssertSqlSafe(sql));
    let query = batch.into_iter().flatten().fold(query, |query, value| match value {
        Value::Null => query,
        Value::Integer(number) => query.bind(number),
        Value::Real(number) => query.bind(number),
        Value::Text(text) => query.bind(text),
        Value::Bytes(bytes) => query.bind(bytes),
    });
    query.execute(target).await.map(drop)
}
