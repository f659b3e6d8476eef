"""A model run in this process by transformers."""

import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import jinja2
import torch
import transformers
from pydantic import JsonValue

from jasocial.digest import files_digest
from jasocial.errors import JaSocialError
from jasocial.sampling import MAX_TOKENS, Sampling
from jasocial.usage import Call
from jasocial_client.models.hearing import heard
from jasocial_client.models.model import Failure, Reply

# Weights, settings, the tokenizer and the chat template; not a trainer's state.
MODEL_SUFFIXES = (".safetensors", ".bin", ".json", ".jinja", ".model")
# The default for a model whose chat template knows no thinking: several times a long mail. One
# reply that loops holds up its whole batch until the limit.
TOKENS_WITHOUT_THINKING = 2048


class LocalModel:
    def __init__(self, name: str, sampling: Sampling, *, batch: int) -> None:
        self.name = name
        self.settings: dict[str, JsonValue] = {"backend": "local", **sampling._asdict()}
        if Path(name).is_dir():
            self.settings["files"] = _digest(Path(name))
        self.calls: dict[str, Call] = {}
        self._sampling = sampling
        self._batch = batch

    def answer(self, prompts: Mapping[str, str]) -> Iterator[Reply | Failure]:
        if not prompts:
            return
        tokenizer, model = self._load()
        # Prompts of like length need the least padding.
        ids = sorted(prompts, key=lambda prompt_id: len(prompts[prompt_id]))
        for start in range(0, len(ids), self._batch):
            batch = {prompt_id: prompts[prompt_id] for prompt_id in ids[start:][: self._batch]}
            try:
                yield from self._generate(tokenizer, model, batch)
            except torch.OutOfMemoryError as error:
                raise JaSocialError(
                    f"{self.name} ran out of memory: lower --concurrency"
                ) from error
            except jinja2.TemplateError as error:
                raise JaSocialError(f"the chat template of {self.name} failed: {error}") from error

    def _load(self) -> tuple[Any, Any]:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        device = torch.accelerator.current_accelerator(check_available=True)
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(
                self.name, padding_side="left", trust_remote_code=False
            )
            # Most processors emulate 16-bit floats, several times slower.
            model = transformers.AutoModelForCausalLM.from_pretrained(
                self.name, dtype="auto" if device else torch.float32, trust_remote_code=False
            )
        except (OSError, ValueError) as error:
            raise JaSocialError(f"can't load {self.name}: {error}") from error
        if not tokenizer.chat_template:
            raise JaSocialError(f"{self.name} has no chat template: use an instruction-tuned model")
        tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
        return tokenizer, model.to(device or "cpu")

    def _generate(
        self, tokenizer: Any, model: Any, batch: Mapping[str, str]
    ) -> Iterator[Reply | Failure]:
        inputs = tokenizer.apply_chat_template(
            [self._sampling.messages(prompt) for prompt in batch.values()],
            add_generation_prompt=True,
            padding=True,
            return_dict=True,
            return_tensors="pt",
        ).to(model.device)
        own = model.generation_config.eos_token_id
        ends = {tokenizer.eos_token_id, *(own if isinstance(own, list) else [own])} - {None}
        temperature, limit = self._sampling.temperature, self._sampling.max_tokens
        if limit == MAX_TOKENS and "think" not in str(tokenizer.chat_template):
            limit = TOKENS_WITHOUT_THINKING
        started = time.monotonic()
        outputs = model.generate(
            **inputs,
            max_new_tokens=limit,
            eos_token_id=sorted(ends),
            pad_token_id=tokenizer.pad_token_id,
            do_sample=temperature > 0,
            temperature=temperature or None,
        )
        written = outputs[:, inputs["input_ids"].shape[1] :].tolist()
        seconds = round(time.monotonic() - started, 3)
        read = inputs["attention_mask"].sum(dim=1).tolist()
        for prompt_id, asked, tokens in zip(batch, read, written, strict=True):
            used = next((n for n, token in enumerate(tokens, 1) if token in ends), len(tokens))
            self.calls[prompt_id] = Call(
                prompt_tokens=asked,
                completion_tokens=used,
                seconds=seconds,
                sent={"temperature": temperature, "max_tokens": limit},
            )
            text = tokenizer.decode(tokens, skip_special_tokens=True)
            yield heard(prompt_id, text, truncated=ends.isdisjoint(tokens))


def _digest(folder: Path) -> str:
    """Training writes new weights under the old name, and a run must not resume with those."""
    return files_digest(sorted(path for path in folder.iterdir() if path.suffix in MODEL_SUFFIXES))
