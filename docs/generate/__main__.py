from crazy_eights.common.files import write_atomic
from docs.generate import PAGES, ROOT, refreshed

for page in PAGES:
    text = page.read_text("utf-8")
    if (fresh := refreshed(text)) != text:
        write_atomic(page, fresh)
        print(f"Wrote {page.relative_to(ROOT)}")
