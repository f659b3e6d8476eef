import pytest

from jasocial.errors import JaSocialError
from jasocial_cli.model_options import ModelOptions

pytestmark = pytest.mark.filterwarnings("ignore")
WORDS = ["<end>", "a", "は"]


@pytest.fixture
def saved_model(tmp_path):
    """A tiny model whose logits are all equal, so that it always writes its first word."""
    transformers = pytest.importorskip("transformers")
    pytest.importorskip("torch")
    from tokenizers import Tokenizer, models, pre_tokenizers

    def save(words):
        core = Tokenizer(models.WordLevel({word: n for n, word in enumerate(words)}, "a"))
        core.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
        tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=core, eos_token="<end>")
        tokenizer.chat_template = "{{ messages[-1].content }}"
        tokenizer.save_pretrained(tmp_path)
        end = words.index("<end>")
        config = transformers.GPT2Config(
            vocab_size=3, n_embd=4, n_layer=1, n_head=1, bos_token_id=end, eos_token_id=end
        )
        transformers.set_seed(0)
        model = transformers.GPT2LMHeadModel(config)
        model.lm_head.weight.data.zero_()
        model.save_pretrained(tmp_path)
        return ModelOptions(name=str(tmp_path), local=True, max_tokens=3).build()

    return save


@pytest.mark.parametrize(
    ("words", "text", "truncated"), [(WORDS, "", False), (WORDS[::-1], "は は は", True)]
)
def test_a_reply_omits_its_prompt_and_says_if_it_was_cut(saved_model, words, text, truncated):
    model = saved_model(words)
    replies = model.answer({"long": "a a a a", "short": "a"})
    assert set(replies) == {("long", text, truncated), ("short", text, truncated)}
    used = {
        name: (call.prompt_tokens, call.completion_tokens) for name, call in model.calls.items()
    }
    assert used == {"long": (4, 3 if truncated else 1), "short": (1, 3 if truncated else 1)}


def test_a_folder_without_a_model_is_an_error(saved_model, tmp_path):
    with pytest.raises(JaSocialError, match="can't load"):
        list(ModelOptions(name=str(tmp_path), local=True).build().answer({"1": "a"}))


def test_a_folder_that_was_trained_further_is_another_model(saved_model):
    first, same, other = (saved_model(words).settings for words in (WORDS, WORDS, WORDS[::-1]))
    assert first != other
    assert first == same


def test_a_chat_template_that_refuses_the_messages_is_an_error(saved_model, tmp_path):
    saved_model(WORDS)
    (tmp_path / "chat_template.jinja").write_text("{{ raise_exception('no system role') }}")
    with pytest.raises(JaSocialError, match="no system role"):
        list(ModelOptions(name=str(tmp_path), local=True).build().answer({"1": "a"}))
