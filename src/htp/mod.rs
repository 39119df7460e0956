//! The Hex Text Protocol, server and client.
