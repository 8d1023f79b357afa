"""Makes and checks cross-signatures as a strict client does, with none of the bot's code."""

from typing import Any

from signedjson.key import decode_verify_key_base64, encode_verify_key_base64, generate_signing_key
from signedjson.sign import SignatureVerifyException, sign_json, verify_signed_json

Json = dict[str, Any]


def new_key() -> Any:
    """A cross-signing key, which is named by its public half."""
    key = generate_signing_key("")
    key.version = encode_verify_key_base64(key.verify_key)
    return key


class Signer:
    """One user's cross-signing keys."""

    def __init__(self, user: str) -> None:
        self.user = user
        self.keys = {usage: new_key() for usage in ["master", "self_signing", "user_signing"]}

    def published(self) -> Json:
        """The body of `/keys/device_signing/upload`."""
        body = {}
        for usage, key in self.keys.items():
            public = {f"ed25519:{key.version}": key.version}
            described = {"user_id": self.user, "usage": [usage], "keys": public}
            body[f"{usage}_key"] = sign_json(described, self.user, self.keys["master"])
        return body

    def sign_device(self, device: Json) -> Json:
        return dict(sign_json(device, self.user, self.keys["self_signing"]))


def is_signed(signed: Json, user: str, signer: Json) -> bool:
    """Whether the Ed25519 key that `signer` publishes has signed `signed`, both being `user`'s."""
    if signed.get("user_id") != user or signer.get("user_id") != user:
        return False
    for name, public in signer["keys"].items():
        algorithm, version = name.split(":", 1)
        if algorithm == "ed25519":
            try:
                key = decode_verify_key_base64(algorithm, version, public)
                verify_signed_json(signed, user, key)
            except SignatureVerifyException:
                return False
            return True
    return False


def identity(user: str, keys: Json) -> Json:
    """Reads an answer of `/keys/query`: master key → self-signing key → device → itself."""
    master = keys.get("master_keys", {}).get(user, {})
    self_signing = keys.get("self_signing_keys", {}).get(user, {})
    is_rooted = (
        "master" in master.get("usage", [])
        and "self_signing" in self_signing.get("usage", [])
        and is_signed(self_signing, user, master)
    )
    devices = [
        {
            "id": name,
            "key": device["keys"][f"ed25519:{name}"],
            "cross_signed": is_rooted
            and is_signed(device, user, self_signing)
            and is_signed(device, user, device),
        }
        for name, device in sorted(keys.get("device_keys", {}).get(user, {}).items())
    ]
    return {"master_key": next(iter(master.get("keys", {}).values()), None), "devices": devices}
