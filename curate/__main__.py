from curate.cli.main import main

raise SystemExit(main())
